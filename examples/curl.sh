#!/bin/sh
# Create a campaign, roll dice and read the chronicle, over HTTP.
# Needs ROLLBOOK_URL, and the operator's token as ROLLBOOK_TOKEN.
set -eu
campaign=${1:-curl-demo}

api() {
  path=$1
  shift
  # Every command below has an id, so curl may safely send it again after a 429, 503 or 504.
  curl --silent --show-error --fail-with-body --retry 5 --write-out '\n' \
    --header "Authorization: Bearer $ROLLBOOK_TOKEN" \
    "$ROLLBOOK_URL/v1/campaigns/$campaign/$path" "$@"
}

api commands --data '{"id": "create", "actor": "gm", "type": "campaign.create", "name": "First steps", "game": "one_ring"}'
api commands --data '{"id": "roll-'"$(date +%s)-$$"'", "actor": "gm", "type": "dice.roll", "formula": "2d6+1"}'
api 'chronicle?limit=1'
