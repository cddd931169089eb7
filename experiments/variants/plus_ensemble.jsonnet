// Three seeds of headptr_plus as one archive: the packaged novel model. Train the three first.
local is_fiction = (import '../lib/environment.libsonnet').is_fiction;

// Steps follow decoding, so the members need no training of their own.
local member = (import '../headptr_plus.jsonnet') {
  model+: {
    network+: {
      local passes = ['name_and_title', 'abbreviation', 'reflexive', 'pronoun']
                     + if is_fiction then [] else ['speaker', 'demonstrative'],
      steps: ['different_people', super.steps[0] { passes: passes }, 'join_titles'],
    },
  },
};

(import '../lib/ensemble.libsonnet')(
  [member, member, member],
  ['headptr_plus', 'headptr_plus-2', 'headptr_plus-3'],
)
