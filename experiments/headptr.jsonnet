// The head-pointer model of Park et al.. docs/systems.md says where it departs from the paper.
local env = import 'lib/environment.libsonnet';
local by_profile = env.by_profile;
local size = by_profile(cpu=48, paper=800, tiny=8);

(import 'lib/neural.libsonnet') {
  // Chosen on dev. The span rankers' rate costs this network 7 points.
  trainer+: { optimizer+: { [if env.profile == 'cpu' then 'lr']: 5e-4 } },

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
