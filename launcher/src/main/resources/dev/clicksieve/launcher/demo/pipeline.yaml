# The demo's pipeline. Edit datacenter.txt, or raise a budget in ads.csv, while it runs, and watch the page.
name: billing
source: {listen: "127.0.0.1:SOURCE_PORT"}
format:
  type: access-log
  layout: '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent" "$http_x_forwarded_for"'
time: {zone: Europe/Berlin}
fields:
  event:    {from: path, take: url-path, map: {/c: click, /i: impression, /p: purchase}}
  ad_id:    {from: path, param: ad}
  uid:      {from: path, param: uid}
  imp:      {from: path, param: imp}
  value:    {only: {event: [purchase]}, from: path, param: value}
  client:   {from: [http_x_forwarded_for, ip], take: client-ip}
  campaign: {from: [touch.ad.campaign, ad.campaign]}
only: {event: [click, impression, purchase], method: [GET], status: {max: 399}}
tables:
  ad:  {field: ad_id, file: ads.csv, key: id}
  geo: {field: client, file: countries.csv, match: ip, key: network}
blacklists:
  datacenter: {field: client, match: ip, file: datacenter.txt}
joins:
  shown: {only: {event: [click]}, to: {event: [impression]}, by: [imp], within: 2h, wait: 1s, required: true}
  touch: {only: {event: [purchase]}, to: {event: [click]}, by: [uid], within: 7d, wait: 1s, pick: last}
limits:
  burst:        {only: {event: [click]}, by: [client], max: 50, within: 10s, ban: {field: client, for: 10m}}
  double-click: {only: {event: [click]}, by: [uid, ad_id], max: 1, within: 10s}
  budget:       {only: {event: [click]}, by: [campaign], sum: ad.cpc, max: ad.budget, per: 1d}
counts:
  traffic: {only: {event: [click]}, of: [counted, blocked], by: [campaign], window: 2s, keep: 1h}
  report:
    by: [campaign]
    window: 1d
    measures:
      impressions: {only: {event: [impression]}}
      gross:       {only: {event: [click]}, of: [counted, blocked]}
      invalid:     {only: {event: [click], _rule: {not: [budget]}}, of: [blocked]}
      over_budget: {only: {event: [click], _rule: [budget]}, of: [blocked]}
      net:         {only: {event: [click]}}
      spend:       {only: {event: [click]}, sum: ad.cpc}
      purchases:   {only: {event: [purchase]}}
      revenue:     {only: {event: [purchase]}, sum: value}
      people:      {distinct: uid}
      ctr:         {ratio: [net, impressions]}
  why: {only: {event: [click]}, of: [blocked], by: [campaign, geo.country_code, _rule], window: 1mo}
output: {files: out, format: parquet}   # for the lines behind a row
batch: {interval: 500ms}
dashboard: "127.0.0.1:PAGE_PORT"
