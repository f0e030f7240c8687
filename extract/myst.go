package extract

func takeMyST(*draft) {}
