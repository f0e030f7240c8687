package extract

func takeLiquid(*draft) {}
