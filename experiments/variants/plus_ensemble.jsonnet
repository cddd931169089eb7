// Three seeds of headptr_plus as one archive: the packaged novel model. Train the three first.
local is_fiction = (import '../lib/environment.libsonnet').is_fiction;

// These two settings act on decoding alone, so the members need no training of their own.
local member = (import '../headptr_plus.jsonnet') {
  model+: {
    network+: {
      name_rules: true,
      fallback_passes: ['name_and_title', 'abbreviation', 'reflexive', 'pronoun']
                       + if is_fiction then [] else ['speaker', 'demonstrative'],
    },
  },
};

(import '../lib/ensemble.libsonnet')(
  [member, member, member],
  ['headptr_plus', 'headptr_plus-2', 'headptr_plus-3'],
)
