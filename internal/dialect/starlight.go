package dialect

func loadStarlight(*Project, string) error { return errNoProject }
