// c2f with headptr_plus's encoder, supervision and training.
local plus = import '../experiments/headptr_plus.jsonnet';
local network = plus.model.network;

(import 'c2f_pairs.jsonnet') {
  model+: {
    network+: {
      encoder: network.encoder,
      inputs: network.inputs,
      dropout: network.dropout,
      mention_loss: 1.0,
      learn_names: network.learn_names,
    },
  },
  trainer: plus.trainer,
}
