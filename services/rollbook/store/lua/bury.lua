#!lua flags=allow-oom
-- A script only so that a full server cannot stall a shard on a dead letter.
-- KEYS: dead letters. ARGV: how many to keep, campaign, reason, command.
redis.call('XADD', KEYS[1], 'MAXLEN', ARGV[1], '*',
  'campaign', ARGV[2], 'reason', ARGV[3], 'command', ARGV[4])
