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
// ECMT's labels mostly leave these links out, so there they lower the dev score.
local unlabelled = if env.corpus == 'ecmt' then ['gloss', 'apposition', 'copula'] else [];

(import '../experiments/lib/data.libsonnet') {
  dataset_reader+: { max_instances: 1 },
  model+: {
    type: 'sieve',
    rules: {
      passes: [name for name in passes if !std.member(unlabelled, name)],
      mentions: if env.is_fiction then 'people' else 'all',
    },
  },
  trainer: { type: 'korcoref_assemble' },
}
