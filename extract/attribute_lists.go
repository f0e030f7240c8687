package extract

func takeAttributeLists(*draft) {}
