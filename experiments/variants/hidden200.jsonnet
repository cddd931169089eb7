// Table 6: the paper's size 200; the other profiles scale it as they scale 800.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { size: super.size * 200 / 800 } } },
}
