# The demo's pipeline. Edit blocked-users.txt or ads.csv while it runs, and watch the page.
name: ad-clicks
source: {listen: "127.0.0.1:SOURCE_PORT"}
format: {type: csv, fields: [time, event, user, province, ad, price]}
time: {field: time, zone: Asia/Shanghai}
only: {event: [click]}
blacklists:
  blocked-users: {field: user, file: blocked-users.txt}
  test-traffic: {field: user, match: contains, values: [test], mode: observe}
limits:
  click-spam: {by: [user, ad], max: 100, per: 1d, ban: {field: user, for: 1d}}
tables:
  ad: {field: ad, file: ads.csv, key: id}
counts:
  categories: {by: [ad.category], window: 2s, keep: 1h}
  provinces: {by: [province], distinct: user}
  ads: {by: [ad.name], sum: price}
dashboard: "127.0.0.1:PAGE_PORT"
