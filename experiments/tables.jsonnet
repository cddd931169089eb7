// What `korcoref compare` runs. A `main` system gets every seed. `paper` is the CoNLL F1 that
// Park et al. report for the row, on ETRI's private corpus. A row may also name a ready model or a
// registered function, and with `share` it trains on that fraction of the training documents.
local variant(name, note='') = { config: 'experiments/variants/%s.jsonnet' % name, note: note };
local baseline(name) = { config: 'baselines/%s.jsonnet' % name };
local row(system, paper=null) = { system: system, paper: paper };
local table(title, rows, split='dev', setting='text') =
  { title: title, rows: rows, split: split, setting: setting };

local windows = ['headptr+split%d' % size for size in [2, 3, 4, 5]];
local features = ['head_distance', 'entity', 'dependency', 'word_boundary', 'morpheme_boundary'];
local extras = 'XLM-R by default; also learns from the training split\'s named entities, if any';
local more_data = extras + '; also trained on train_extra';
local four_systems = [row(system) for system in ['sieve', 'e2e', 'c2f', 'headptr']];

{
  systems: {
    sieve: baseline('sieve') { main: true },
    e2e: baseline('e2e') { main: true },
    c2f: baseline('c2f') { main: true },
    c2f_wide: baseline('c2f_wide') { main: true, note: 'spans of up to 30, 0.4 kept a morpheme' },
    c2f_narrow: baseline('c2f_narrow') { main: true, note: 'spans of up to 10, 0.15 kept a morpheme' },
    headptr: { config: 'experiments/headptr.jsonnet', main: true },
    'e2e+pairs': baseline('e2e_pairs'),
    'c2f+pairs': baseline('c2f_pairs'),
    'headptr+pairs': { config: 'experiments/headptr_pairs.jsonnet' },
    'headptr-md': variant('no_mention_detection', 'no mention detection') { heads_only: true },
    headptr_best_entity: variant('best_entity', 'decoded by the likeliest entity') { main: true },
    'headptr+ensemble': variant('ensemble', 'the four window models') { members: windows },
    headptr_plus: { config: 'experiments/headptr_plus.jsonnet', main: true, note: extras },
    c2f_plus: baseline('c2f_plus') { note: extras },
    'headptr_plus+ensemble':
      variant('plus_ensemble', 'three seeds; ' + extras) { members: ['headptr_plus'], member_seeds: 3 },
    'headptr_plus+extra': variant('plus_extra', more_data) { main: true },
    'c2f_plus+extra': baseline('c2f_plus_extra') { note: more_data },
    wiki: variant('wiki', 'three seeds; ' + more_data) { members: ['headptr_plus+extra'], member_seeds: 3 },
    headptr_small_encoder: variant('small_encoder', 'pretrained here, on morphemes and tags'),
    headptr_untrained_encoder: variant('untrained_encoder', 'the same, with random weights'),
    plus_mbert: variant('plus_mbert', 'multilingual BERT in place of XLM-R'),
    plus_layer4: variant('plus_layer4', 'layer 4 in place of 8') { main: true },
    plus_minilm: variant('plus_minilm', 'multilingual MiniLM in place of XLM-R') { main: true },
    plus_no_names: variant('plus_no_names', 'no named entities as targets'),
    plus_no_sieve: variant('plus_no_sieve', 'no sieve'),
    plus_no_context: variant('plus_no_context', 'no agreement, speakers, forms or head RNN'),
  } + {
    ['headptr+split%d' % size]: variant('split%d' % size, 'windows of up to %d sentences' % size)
    for size in [2, 3, 4, 5]
  } + {
    ['headptr_' + name]: variant(name)
    for name in ['bilinear', 'lstm1', 'lstm2', 'gru1', 'gru2', 'sru1']
                + ['hidden%d' % size for size in [100, 200, 400, 1600]]
                + ['no_' + feature for feature in features]
  },

  default_tables: ['3', '4', '5', '6', '7'],
  tables: {
    '3': table('Table 3: the systems', split='test', rows=[
      row('sieve', 49.8),
      row('e2e', 59.4),
      row('c2f', 60.2),
      row('headptr', 64.7),
      row('e2e+pairs'),
      row('c2f+pairs'),
      row('headptr+pairs'),
      row('headptr-md', 63.9),
      row('headptr+split2', 67.7),
      row('headptr+split3', 66.3),
      row('headptr+split4', 65.7),
      row('headptr+split5', 66.2),
      row('headptr+ensemble', 68.5),
      row('c2f_plus'),
      row('headptr_plus'),
      row('headptr_plus+ensemble'),
    ]),
    '4': table('Table 4: biaffine (the first row) or bilinear attention, on one LSTM layer', [
      row('headptr_lstm1', 67.84),
      row('headptr_bilinear', 67.49),
    ]),
    '5': table('Table 5: the kind and depth of RNN (headptr has two SRU layers)', [
      row('headptr_lstm1', 67.84),
      row('headptr_lstm2', 67.91),
      row('headptr_gru1', 67.71),
      row('headptr_gru2', 67.12),
      row('headptr_sru1', 67.92),
      row('headptr', 68.44),
    ]),
    '6': table('Table 6: the hidden size, as a share of the paper\'s 800, which is headptr\'s', [
      row('headptr_hidden100', 67.49),
      row('headptr_hidden200', 68.08),
      row('headptr_hidden400', 67.97),
      row('headptr', 68.44),
      row('headptr_hidden1600', 67.36),
    ]),
    '7': table('Table 7: features, each row also without those above it', [
      row('headptr', 68.44),
      row('headptr_no_head_distance', 68.38),
      row('headptr_no_entity', 67.74),
      row('headptr_no_dependency', 67.70),
      row('headptr_no_word_boundary', 67.66),
      row('headptr_no_morpheme_boundary', 67.48),
    ]),
    curve: table('Learning curve', split='test', rows=[
      each { share: share }
      for each in four_systems
      for share in [1 / 8, 1 / 3, 1]
    ]) { by_share: true },
    decoding: table('Decoding by the likeliest position (the first row, as published), or entity', [
      row('headptr'),
      row('headptr_best_entity'),
    ]),
    plus: table('What each part of headptr_plus is worth', [
      row('headptr_plus'),
      row('plus_mbert'),
      row('plus_no_names'),
      row('plus_no_sieve'),
      row('plus_no_context'),
    ]),
    extra: table('With ECMT\'s further training documents', [
      row('headptr_plus'),
      row('headptr_plus+extra'),
      row('c2f_plus+extra'),
      row('wiki'),
    ], 'test'),
    encoders: table('Encoders: multilingual BERT (the first row), or a small one of our own', [
      row('headptr'),
      row('headptr_small_encoder'),
      row('headptr_untrained_encoder'),
    ], 'test'),
    pruning: table('c2f with its profile\'s pruning (the first row), or with another', [
      row('c2f'),
      row('c2f_narrow'),
      row('c2f_wide'),
    ]),
    cheaper: table('headptr_plus (the first row) on cheaper encoders', [
      row('headptr_plus'),
      row('plus_layer4'),
      row('plus_minilm'),
    ]),
    gold: table('Gold mentions given', four_systems, 'test', 'gold'),
    ner: table('Named-entity spans given as candidates', four_systems, 'test', 'ner'),
  },
}
