package dialect

func loadJekyll(*Project, string) error { return errNoProject }
