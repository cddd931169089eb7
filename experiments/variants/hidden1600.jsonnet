// Table 6: the paper's size 1600; the other profiles scale it as they scale 800.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { size: super.size * 1600 / 800 } } },
}
