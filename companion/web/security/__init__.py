"""Who may see and do what: access, cookies, host checks and throttling."""
