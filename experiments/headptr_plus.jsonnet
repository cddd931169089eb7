// Our head model. Heads point backwards over heads, and any earlier mention is a right answer.
local env = import 'lib/environment.libsonnet';
local by_profile = env.by_profile;

(import 'lib/neural.libsonnet') {
  model+: {
    type: 'head_ranker',
    network+: {
      inputs+: { dropout: by_profile(cpu=0.3, paper=0.1, tiny=0.0) },
      dropout: by_profile(cpu=0.3, paper=0.3, tiny=0.0),
      rnn: { cell: 'lstm', layers: 1, size: by_profile(cpu=64, paper=200, tiny=8) },
      scorer: by_profile(
        cpu={ size: 96, layers: 1, feature_size: 16 },
        paper={ size: 256, layers: 2, feature_size: 20 },
        tiny={ size: 16, layers: 1, feature_size: 4 },
      ),
      mention_size: by_profile(cpu=128, paper=512, tiny=16),
      max_starts: 8,
      heads_per_morpheme: if env.is_fiction then 0.1 else 0.15,
      max_antecedents: 150,
      pairs: true,
      agreement: true,
      sieve: if env.is_fiction then 'people' else 'all',
      mention_loss: 1.0,
      learn_names: true,
    },
  },
}
