# Bans a user who clicks one ad more than 100 times a day, and counts the rest. The clicks are made up.
#
#   clicksieve run pipeline.yaml --drain
#   clicksieve show pipeline.yaml provinces --top 3 --per province
#   clicksieve show pipeline.yaml trend --from "2024-01-31 09:00" --total     (on a live log: --last 1h)
#   clicksieve blacklist list pipeline.yaml click-spam
name: ad-clicks
source: {files: clicks.csv}
format: {type: csv}
time: {field: time, zone: Asia/Shanghai}
blacklists:
  staff: {field: user}
limits:
  click-spam: {by: [user, ad], max: 100, per: 1d, ban: {field: user, for: 1d}}
tables:
  ad: {field: ad, file: ads.csv, key: id}
counts:
  provinces: {by: [province, ad.name], window: 1d}
  trend: {by: [ad.category], window: 1m, sum: price, distinct: user}
