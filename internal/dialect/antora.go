package dialect

func loadAntora(*Project, string) error { return errNoProject }
