// Table 6: the paper's size 400; the other profiles scale it as they scale 800.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { size: super.size * 400 / 800 } } },
}
