package dialect

func loadHugo(*Project, string) error { return errNoProject }
