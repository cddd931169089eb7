// The head-pointer model of Park et al., as published.
local by_profile = (import 'lib/environment.libsonnet').by_profile;

(import 'lib/neural.libsonnet') {
  model+: {
    type: 'head_pointer',
    network+: {
      rnn: { cell: 'sru', layers: 2, size: by_profile(cpu=48, paper=800, tiny=8) },
      pointer_size: self.rnn.size * by_profile(cpu=2, paper=1, tiny=1),
      attention: 'biaffine',
      mention_detection: true,
    },
  },
}
