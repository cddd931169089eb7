// End-to-end span ranking (Lee et al., 2017), over morphemes.
local by_profile = (import '../experiments/lib/environment.libsonnet').by_profile;

(import '../experiments/lib/neural.libsonnet') {
  model+: {
    type: 'span_ranker',
    network+: {
      rnn: { cell: 'lstm', layers: 1, size: by_profile(cpu=64, paper=200, tiny=8) },
      scorer: by_profile(
        cpu={ size: 64, layers: 1, feature_size: 16 },
        paper={ size: 150, layers: 2, feature_size: 20 },
        tiny={ size: 8, layers: 1, feature_size: 4 },
      ),
      span_size: by_profile(cpu=128, paper=null, tiny=null),
      max_width: 10,
      spans_per_morpheme: 0.4,
      max_antecedents: 250,
    },
  },
}
