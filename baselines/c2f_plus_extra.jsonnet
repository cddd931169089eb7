// c2f_plus, also trained on ECMT's further documents.
(import 'c2f_plus.jsonnet') {
  train_data_path: (import '../experiments/variants/plus_extra.jsonnet').train_data_path,
}
