<tags/>
