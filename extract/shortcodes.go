package extract

func takeShortcodes(*draft) {}
