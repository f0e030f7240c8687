package extract

func takeVueTemplates(*draft) {}
