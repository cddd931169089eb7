// The packaged wiki model: three seeds of headptr_plus+extra as one archive. Train the three first.
// Steps follow decoding, so the members need no training of their own.
local member = (import 'plus_extra.jsonnet') {
  model+: {
    network+: {
      local passes = ['exact_string', 'name_and_title', 'abbreviation', 'pronoun', 'speaker'],
      steps: ['different_people', super.steps[0] { passes: passes, narrow: true }, 'join_titles'],
    },
  },
};

(import '../lib/ensemble.libsonnet')(
  [member, member, member],
  ['plus_extra', 'plus_extra-2', 'plus_extra-3'],
)
