// The packaged wiki model: three seeds of headptr_plus+extra as one archive. Train the three first.
// The settings added here act on decoding alone, so the members need no training of their own.
local member = (import 'plus_extra.jsonnet') {
  model+: {
    network+: {
      name_rules: true,
      narrow_fallback: true,
      fallback_passes: ['exact_string', 'name_and_title', 'abbreviation', 'pronoun', 'speaker'],
    },
  },
};

(import '../lib/ensemble.libsonnet')(
  [member, member, member],
  ['plus_extra', 'plus_extra-2', 'plus_extra-3'],
)
