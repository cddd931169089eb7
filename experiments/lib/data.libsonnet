// The reader and the splits, which every system shares.
local env = import 'environment.libsonnet';

{
  // What a system may read. Changing it changes both readers.
  reader:: { type: 'korcoref', setting: env.setting, file_layers: [], annotator: 'rules' },

  dataset_reader: $.reader { max_morphemes: 2048 },
  validation_dataset_reader: $.reader,
  train_data_path: env.corpus + ':train',
  validation_data_path: env.corpus + ':dev',
  data_loader: { batch_size: 1 },
  validation_data_loader: { batch_size: 1 },
  vocabulary: { type: 'empty' },
  model: { format_version: 1 },

  random_seed: env.seed,
  numpy_seed: env.seed,
  pytorch_seed: env.seed,
}
