# The smallest job. Start `nc -lk 9999`, run this file, and type lines such as "1 hadoop" and "2 spark".
name: words
source: {connect: "127.0.0.1:9999"}
format: {type: words, fields: [id, word]}
blacklists:
  banned: {field: word, values: [spark, scala]}
counts:
  words: {by: [word]}
output: {console: true}
# store: redis://127.0.0.1:6379
