// Table 3: the four window models as one archive. Train split2 to split5 first.
(import '../lib/ensemble.libsonnet')(
  [import 'split2.jsonnet', import 'split3.jsonnet', import 'split4.jsonnet', import 'split5.jsonnet'],
  ['split2', 'split3', 'split4', 'split5'],
)
