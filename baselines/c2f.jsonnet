// e2e with coarse-to-fine pruning and higher-order inference (Lee, He and Zettlemoyer, 2018).
local by_profile = (import '../experiments/lib/environment.libsonnet').by_profile;

(import 'e2e.jsonnet') {
  model+: {
    network+: {
      coarse_to_fine: true,
      rounds: 2,
      max_antecedents: 50,
      max_width: by_profile(cpu=30, paper=30, tiny=10),
    },
  },
}
