// The reader and the splits, which every system shares.
local env = import 'environment.libsonnet';

{
  // What a system may read. Changing it changes both readers.
  reader:: { type: 'korcoref', setting: env.setting, file_layers: [], annotator: 'rules' },

  // What to train on. Each may have a `weight` and a `marker`. The first gives the dev set.
  corpora:: [{ name: env.corpus }],
  local paths = [corpus.name + ':train' for corpus in $.corpora],
  local has_markers = std.any(['marker' in corpus for corpus in $.corpora]),
  markers:: std.foldl(
    function(seen, marker) if std.member(seen, marker) then seen else seen + [marker],
    [std.get(corpus, 'marker', '') for corpus in $.corpora if has_markers],
    [],
  ),

  dataset_reader: $.reader {
    max_morphemes: 2048,
    [if std.length($.corpora) > 1 then 'sources']: {
      [corpus.name + ':train']: { [if has_markers then 'marker']: '' }
                                + { [key]: corpus[key] for key in std.objectFields(corpus) if key != 'name' }
      for corpus in $.corpora
    },
  },
  validation_dataset_reader: $.reader,
  train_data_path: if std.length(paths) == 1 then paths[0] else paths,
  validation_data_path: $.corpora[0].name + ':dev',
  data_loader: { batch_size: 1 },
  validation_data_loader: { batch_size: 1 },
  vocabulary: { type: 'empty' },
  model: { format_version: 2 },

  random_seed: env.seed,
  numpy_seed: env.seed,
  pytorch_seed: env.seed,
}
