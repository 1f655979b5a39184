#!/bin/sh
# Create a campaign and roll dice, with nothing but Redis. Needs ROLLBOOK_REDIS_URL.
set -eu
campaign=${1:-redis-demo}
me="cli-$(date +%s)-$$" # names this run's reply stream
seen=0

redis() {
  redis-cli -u "$ROLLBOOK_REDIS_URL" --no-auth-warning --raw "$@"
}

# send ID FIELDS: publish a command, and print its reply.
send() {
  redis XADD rollbook:commands '*' command \
    "{\"id\": \"$1\", \"campaign\": \"$campaign\", \"actor\": \"gm\", \"reply_to\": \"$me\", $2}" >/dev/null
  # A reply can come twice, so read on until one has this command's id.
  while found=$(redis XREAD COUNT 1 BLOCK 30000 STREAMS "rollbook:replies:$me" "$seen") && [ -n "$found" ]; do
    seen=$(printf '%s\n' "$found" | sed -n 2p) # the lines are: stream, position, field, reply
    printf '%s\n' "$found" | grep -F "{\"id\":\"$1\"," && return
  done
  echo "No reply to $1. Is a worker running?" >&2
  return 1
}

send create '"type": "campaign.create", "name": "First steps", "game": "one_ring"'
send "roll-$me" '"type": "dice.roll", "formula": "2d6+1"'
