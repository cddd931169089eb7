"""The inventories of every model of format version 1, whose files hold none. Never edit them."""

_LISTS = {
    "passes": """speaker exact_string relaxed_string gloss name_and_title abbreviation
        proper_head apposition copula strict_head relaxed_head demonstrative
        reflexive pronoun""",
    "tags": """NA NNG NNP NNB NR NP VV VA VX VCP VCN MM MAG MAJ IC JKS JKC JKG JKO JKB
        JKV JKQ JX JC EP EF EC ETN ETM XPN XSN XSV XSA XR SF SP SS SE SO SW SL SH
        SN""",
    "dependencies": """X X_SBJ X_OBJ X_MOD X_AJT X_CMP X_CNJ NP NP_SBJ NP_OBJ NP_MOD NP_AJT
        NP_CMP NP_CNJ VP VP_SBJ VP_OBJ VP_MOD VP_AJT VP_CMP VP_CNJ VNP VNP_SBJ
        VNP_OBJ VNP_MOD VNP_AJT VNP_CMP VNP_CNJ AP AP_SBJ AP_OBJ AP_MOD AP_AJT
        AP_CMP AP_CNJ DP DP_SBJ DP_OBJ DP_MOD DP_AJT DP_CMP DP_CNJ IP IP_SBJ
        IP_OBJ IP_MOD IP_AJT IP_CMP IP_CNJ""",
    "entities": "O PER LOC ORG EVT TIME NUM OTHER",
    "kinds": "noun name first second third reflexive place thing",
    "matches": "NONE SHARED_END SHARED_START ABBREVIATION INSIDE PREFIX SUFFIX EQUAL",
}
INVENTORIES = {name: labels.split() for name, labels in _LISTS.items()}
