# A tracker's nginx log in, and the report that advertisers are billed from out. The log is generated, and all in it is made up.
#
#   clicksieve run pipeline.yaml --drain
#   clicksieve show pipeline.yaml report --sort spend
#   clicksieve show pipeline.yaml why
#   clicksieve events pipeline.yaml
name: billing
source: {files: track.log}
format:
  type: access-log
  layout: '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent" "$http_x_forwarded_for"'
time: {zone: Europe/Berlin}
fields:
  event:      {from: path, take: url-path, map: {/c: click, /i: impression}}
  ad_id:      {from: path, param: ad}
  uid:        {from: path, param: uid}
  client:     {from: [http_x_forwarded_for, ip], take: client-ip}
  click_cost: {only: {event: [click]}, from: ad.cpc}
  view_cost:  {only: {event: [impression]}, multiply: [ad.cpm, 0.001]}
  cost:       {from: [click_cost, view_cost]}
only: {event: [click, impression], method: [GET], status: {max: 399}}
tables:
  ad:      {field: ad_id, file: ads.csv, key: id, valid-from: since}
  account: {field: ad.advertiser, file: accounts.csv, key: id}
  geo:     {field: client, file: countries.csv, match: ip, key: network}   # or {field: client, file: country.mmdb}
blacklists:
  datacenter: {field: client, match: ip, file: datacenter.txt}
limits:
  double-click: {only: {event: [click]}, by: [uid, ad_id], max: 1, within: 10s}
  budget:       {by: [ad.campaign], sum: cost, max: ad.budget, per: 1d, zone: account.zone}
  total:        {by: [ad.campaign], sum: cost, max: ad.total, per: ever}
counts:
  report:
    by: [ad.campaign]
    window: 1d
    zone: account.zone
    measures:
      impressions: {only: {event: [impression]}}
      gross:       {only: {event: [click]}, of: [counted, blocked]}
      invalid:     {only: {event: [click], _rule: {not: [budget, total]}}, of: [blocked]}
      over_budget: {only: {event: [click], _rule: [budget, total]}, of: [blocked]}
      net:         {only: {event: [click]}}
      spend:       {sum: cost}
      people:      {distinct: uid}
      ctr:         {ratio: [net, impressions]}
  why: {only: {event: [click]}, of: [blocked], by: [ad.campaign, geo.country_code, _rule], window: 1mo, zone: account.zone}
output: {files: out}
