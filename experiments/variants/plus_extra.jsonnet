// headptr_plus, also trained on ECMT's further documents.
(import '../headptr_plus.jsonnet') {
  train_data_path: [super.train_data_path, super.train_data_path + '_extra'],
}
