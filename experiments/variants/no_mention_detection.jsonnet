// Table 3: no pointer to the start, so mentions are only right by their heads.
(import '../headptr.jsonnet') {
  model+: { network+: { mention_detection: false } },
}
