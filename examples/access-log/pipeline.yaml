# People's page views in an nginx or Apache log, without crawlers and office traffic. The log is made up.
#
#   clicksieve check pipeline.yaml access.log
name: site
source: {files: access.log*}
format: {type: access-log}
only: {method: [GET], status: [200, 304]}
blacklists:
  crawlers: {field: agent, match: contains, values: [bot, spider, curl]}
  office: {field: ip, match: ip, values: [192.0.2.0/24]}
  referrer-spam: {field: referrer, match: domain, values: [spam.example], mode: observe}
counts:
  pages: {by: [path], distinct: ip}
  traffic: {window: 1h, sum: bytes}
