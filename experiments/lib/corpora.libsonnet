// What the configs know about the named corpora. Any other corpus gets `default`.
{
  default: {
    // Whether only people are labelled, as in a corpus of fiction. KORCOREF_FICTION overrides it.
    fiction: false,
    // Passes of the sieve whose links the labels mostly leave out.
    unlabelled: [],
    // The cpu profile scores dev after every `round` updates, and does so at most `rounds` times.
    round: 250,
    rounds: 12,
  },
  named: {
    sample: { round: 200, rounds: 8 },
    ecmt: { unlabelled: ['gloss', 'apposition', 'copula'] },
    koconovel: { fiction: true, round: 500 },
    open: { round: 1000 },
  },
}
