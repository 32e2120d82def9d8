# Pictures that players attach to their answers.

form-answer-picture = Eventuelt et billede
not-a-picture = Den fil er ikke et billede, jeg kan vise ordentligt. Jeg kan klare JPEG, PNG, GIF, WebP og AVIF, men ikke HEIC og HDR. Læg den i spillets tråd, og tryk på **Færdig**, hvis kortet er dit.
picture-is-recording = Lyd og video kan ikke sendes herfra. Læg optagelsen i spillets tråd, og tryk på **Færdig**, hvis kortet er dit.
picture-too-large = Billedet fylder over { $most } MB. Vælg et mindre, eller tag et skærmbillede af det.
picture-too-many-pixels = Billedet er for stort til mig. Jeg kan klare 50 megapixel som JPEG (20 for visse progressive), 25 som PNG eller GIF og 12 som WebP eller AVIF, og højst 65.000 pixel på hver led. Et skærmbillede af det er fint.
picture-too-many-frames = Animationen er for stor til mig. Jeg kan klare 500 billeder på hver 2 megapixel, dog højst 200 megapixel i alt. Læg den i spillets tråd, og tryk på **Færdig**, hvis kortet er dit.
