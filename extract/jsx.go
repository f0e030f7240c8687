package extract

func takeJSX(*draft) {}
