# An ad network's job. It bills only clicks on ads that were shown, and attributes each purchase to the last click.
# The logs are generated, and all in them is made up.
#
#   clicksieve run pipeline.yaml --drain
#   clicksieve show pipeline.yaml report --total
name: network
source: {files: logs}
format: access-log
time: {zone: Europe/Berlin}
fields:
  event:      {from: path, take: url-path, map: {/i: impression, /c: click, /p: purchase}}
  ad_id:      {from: path, param: ad}
  uid:        {from: path, param: uid}
  imp:        {from: path, param: imp}
  shop:       {from: path, param: shop}
  value:      {from: path, param: value}
  network:    {from: ip, take: network}
  advertiser: {from: [ad.advertiser, shop]}
  view_cost:  {only: {event: [impression]}, multiply: [ad.cpm, 0.001]}
  click_cost: {only: {event: [click]}, from: ad.cpc}
  cost:       {from: [click_cost, view_cost]}
  campaign:   {from: [touch.ad.campaign, ad.campaign]}
only: {event: [impression, click, purchase], method: [GET], status: {max: 399}}
tables:
  ad:      {field: ad_id, file: ads.csv, key: id, valid-from: since}
  account: {field: advertiser, file: accounts.csv, key: id}
joins:
  shown: {only: {event: [click]}, to: {event: [impression]}, by: [imp], within: 2h, required: true}
  touch: {only: {event: [purchase]}, to: {event: [click]}, by: [uid, advertiser], within: 7d, pick: last}
blacklists:
  too-fast: {only: {shown._delay: {min: 0, max: 0.5}}}
limits:
  double-click: {only: {event: [click]}, by: [imp], max: 1, within: 2h}
  click-farm:   {only: {event: [click]}, by: [network], distinct: uid, max: 50, per: 1h}
  daily:        {by: [ad.campaign], sum: cost, max: ad.daily, per: 1d, zone: account.zone, warn-at: 0.8}
  total:        {by: [ad.campaign], sum: cost, max: ad.total, per: ever}
counts:
  report:
    by: [advertiser, campaign]
    window: 1d
    zone: account.zone
    measures:
      impressions: {only: {event: [impression]}}
      net:         {only: {event: [click]}}
      spend:       {sum: cost}
      purchases:   {only: {event: [purchase]}}
      revenue:     {only: {event: [purchase]}, sum: value}
      roas:        {ratio: [revenue, spend]}
output: {files: out, format: parquet}
