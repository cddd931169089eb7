// The data, encoder and training budget are those of every other network.
(import '../experiments/lib/neural.libsonnet') {
  model+: { type: 'pair_ranker', network+: { size: 32 } },
}
