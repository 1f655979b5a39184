name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: deploy/make-secrets > .env
      - run: docker compose up --build --detach --wait --scale worker=3
      - name: Play
        run: |
          ROLLBOOK_TOKEN=$(sed -n 's/^ROLLBOOK_OPERATOR_TOKEN=//p' .env) \
            ROLLBOOK_URL=http://127.0.0.1:7655 sh examples/curl.sh smoke
      - name: Keep the campaign when every container is replaced
        run: |
          docker compose down
          docker compose up --detach --wait
          docker compose exec -T gateway rollbook audit smoke
      - name: Restore a backup onto an empty volume
        run: |
          docker compose exec -T gateway rollbook backup - > "$RUNNER_TEMP/backup.jsonl"
          docker compose down --volumes
          docker compose up --detach --wait
          docker compose exec -T gateway rollbook restore - < "$RUNNER_TEMP/backup.jsonl"
          docker compose exec -T gateway rollbook audit smoke
      - if: failure()
        run: docker compose logs
