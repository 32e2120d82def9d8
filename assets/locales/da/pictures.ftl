# Pictures that players attach to their answers.

form-answer-picture = Eventuelt et billede (højst 8 MB)
not-a-picture = Den fil er ikke et billede, jeg kan vise. Brug PNG, JPEG, GIF eller WebP. Et skærmbillede af den er fint.
picture-too-large = Billedet fylder over 8 MB. Vælg et mindre, eller tag et skærmbillede af det.
picture-too-many-pixels = Billedet er for stort eller for langt til mig. Vælg et mindre, eller tag et skærmbillede af det.
