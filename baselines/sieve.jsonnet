// The multi-pass sieve. `allennlp train` learns nothing: it scores dev and writes the archive.
local env = import '../experiments/lib/environment.libsonnet';

local passes = [
  'speaker',
  'exact_string',
  'relaxed_string',
  'gloss',
  'name_and_title',
  'abbreviation',
  'proper_head',
  'apposition',
  'copula',
  'strict_head',
  'relaxed_head',
  'demonstrative',
  'reflexive',
  'pronoun',
];

(import '../experiments/lib/data.libsonnet') {
  dataset_reader+: { max_instances: 1 },
  model+: {
    type: 'sieve',
    rules: {
      passes: [name for name in passes if !std.member(env.about.unlabelled, name)],
      mentions: if env.is_fiction then 'people' else 'all',
      dropped_subjects: true,
    },
  },
  trainer: { type: 'korcoref_assemble' },
}
