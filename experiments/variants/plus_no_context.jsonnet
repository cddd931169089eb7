// headptr_plus without agreement, speakers, form embeddings or the RNN over heads.
(import '../headptr_plus.jsonnet') {
  model+: { network+: { agreement: false, forms: false, head_rnn: false } },
}
