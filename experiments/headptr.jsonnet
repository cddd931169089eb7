// The head-pointer model of Park et al.. docs/systems.md says where it departs from the paper.
local by_profile = (import 'lib/environment.libsonnet').by_profile;
local size = by_profile(cpu=48, paper=800, tiny=8);

(import 'lib/neural.libsonnet') {
  model+: {
    type: 'head_pointer',
    network+: {
      rnn: { cell: 'sru', layers: 2, rescale: true, size: size },
      pointer_size: std.get(self.rnn, 'size', size) * by_profile(cpu=2, paper=1, tiny=1),
      attention: 'biaffine',
      mention_detection: true,
    },
  },
}
