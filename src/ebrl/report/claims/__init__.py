"""How an empirical claim is declared, judged and tabulated. The two works' claims are in `ebrl.replication`."""
