"""Convert a MyThes thesaurus (LibreOffice's .dat) into a reference for `lexstream evaluate`.

usage: mythes_reference.py THESAURUS.dat LABEL > reference.tsv

Only the senses whose label contains LABEL are kept: Nom, Verbe or Adjectif in the French thesaurus.
"""
import sys


def main(path, label):
    with open(path, "rb") as file:
        encoding = file.readline().decode().strip()
        lines = file.read().decode(encoding).splitlines()
    for line in lines:
        first, *rest = line.split("|")
        if len(rest) == 1 and rest[0].isdigit():
            entry = first
        elif label in first:
            print(entry, *rest, sep="\t")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
