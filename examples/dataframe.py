"""Send a pandas data frame of articles to a lexicon, and read its lists and embeddings back as data frames.

usage: dataframe.py URL ARTICLES WORD...

URL is that of `lexstream run`. ARTICLES is a Parquet or CSV file with a column `text`.
Set LEXSTREAM_TOKEN if the service has an http.token. Needs Python 3.11, pandas, and pyarrow for Parquet.
"""
import csv
import json
import os
import sys
import time
import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta

import pandas as pd

# The service accepts 8 MiB and 1,000 words per request.
MAX_BODY_BYTES = 4 << 20
MAX_WORDS = 1000

# A large change starts a full refresh within this delay. After a small change to a large lexicon, it can be 12 hours.
MAX_REFRESH_DELAY = timedelta(minutes=15)


def open_route(url, path, body=None):
    headers = {"Content-Type": "application/json"}
    if token := os.environ.get("LEXSTREAM_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    try:
        return urllib.request.urlopen(urllib.request.Request(url.rstrip("/") + path, body, headers))
    except urllib.error.HTTPError as error:
        sys.exit(f"{path}: HTTP {error.code}: {error.read().decode()}")


def fetch_json(url, path, body=None):
    with open_route(url, path, body) as response:
        return json.load(response)


def send_articles(url, articles):
    """Send the rows of `articles`, and return the number that the service accepted."""
    body = articles.to_json(orient="records", lines=True, date_format="iso", force_ascii=False).encode()
    if len(body) > MAX_BODY_BYTES and len(articles) > 1:
        middle = len(articles) // 2
        return send_articles(url, articles.iloc[:middle]) + send_articles(url, articles.iloc[middle:])
    result = fetch_json(url, "/api/articles", body)
    for note in result["notes"]:
        if note["kind"] != "UNDATED":
            print(*note.values(), file=sys.stderr)
    return result["accepted"]


def is_idle(status):
    """Return whether all input is processed, and no full refresh is due within MAX_REFRESH_DELAY."""
    if status["lag"] or status["queued"]:
        return False
    if status["exact"]:
        return True
    next_refresh = status.get("nextRefresh")
    return next_refresh is not None and datetime.fromisoformat(next_refresh) > datetime.now(UTC) + MAX_REFRESH_DELAY


def wait_until_idle(url):
    """Return once `is_idle` has held for 5 seconds, because the service samples its lag."""
    idle_seconds = 0
    while idle_seconds < 5:
        time.sleep(1)
        idle_seconds = idle_seconds + 1 if is_idle(fetch_json(url, "/api/status")) else 0


def fetch_neighbors(url, words, limit=10):
    """Return one row per neighbor of each entry of `words`."""
    rows = []
    for start in range(0, len(words), MAX_WORDS):
        body = json.dumps({"words": words[start : start + MAX_WORDS]}).encode()
        for result in fetch_json(url, f"/api/lookup?limit={limit}", body)["results"]:
            rows += [
                (result["word"], entry["lemma"], entry["pos"], neighbor["lemma"], neighbor["score"])
                for entry in result["entries"]
                for neighbor in entry["neighbors"]
            ]
    return pd.DataFrame(rows, columns=["word", "lemma", "pos", "neighbor", "score"])


def fetch_embeddings(url):
    """Return one row per entry, indexed by its key in word2vec's text format."""
    with open_route(url, "/api/export?format=embeddings") as response:
        return pd.read_csv(
            response, sep=" ", skiprows=1, header=None, index_col=0, quoting=csv.QUOTE_NONE, keep_default_na=False
        )


def main(url, path, *words):
    articles = pd.read_parquet(path) if path.endswith(".parquet") else pd.read_csv(path)
    print(f"{send_articles(url, articles)} of {len(articles)} articles accepted")
    wait_until_idle(url)
    print(fetch_neighbors(url, list(words), limit=5).to_string(index=False))
    embeddings = fetch_embeddings(url)
    print(f"{len(embeddings)} embeddings of {embeddings.shape[1]} dimensions")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
