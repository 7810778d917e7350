"""Parse articles with spaCy and send them to a lexicon as JSON.

usage: spacy_producer.py BOOTSTRAP_SERVER [MODEL [TOPIC]] < articles.jsonl

Each line has an id and a text, and may have a source, a url and a date.
Needs spacy, one of its models, and confluent-kafka.
"""
import json
import sys

import spacy
from confluent_kafka import Producer

SENTENCES_PER_PART = 100


def convert_sentence(span):
    words = [token for token in span if not token.is_space]
    positions = {token.i: position for position, token in enumerate(words, 1)}
    tokens = [
        {
            "form": token.text,
            "lemma": token.lemma_,
            "upos": token.pos_,
            "xpos": token.tag_,
            "head": 0 if token.head == token else positions.get(token.head.i, 0),
            "relation": token.dep_,
            "spaceAfter": bool(token.whitespace_),
        }
        for token in words
    ]
    return {"text": span.text.strip(), "tokens": tokens}


def create_records(article, doc):
    """Yield the records id, id#2 and so on. lastPart deletes any later parts of a previous version."""
    sentences = [convert_sentence(span) for span in doc.sents if span.text.strip()]
    document_id = str(article["id"]).replace("#", "%23")
    starts = range(0, max(len(sentences), 1), SENTENCES_PER_PART)
    for number, start in enumerate(starts, 1):
        value = {field: article.get(field) for field in ("source", "url", "date")}
        value["sentences"] = sentences[start : start + SENTENCES_PER_PART]
        value["lastPart"] = number == len(starts)
        yield document_id if number == 1 else f"{document_id}#{number}", json.dumps(value)


def main(servers, model="en_core_web_sm", topic="lexstream.sentences"):
    nlp = spacy.load(model, exclude=["ner"])
    producer = Producer({"bootstrap.servers": servers, "enable.idempotence": True, "compression.type": "zstd"})

    def check_delivery(error, message):
        if error:
            sys.exit(f"{message.key().decode()} was not sent: {error.str()}")

    articles = (json.loads(line) for line in sys.stdin.buffer if line.strip())
    for doc, article in nlp.pipe(((article["text"], article) for article in articles), as_tuples=True, batch_size=16):
        for key, value in create_records(article, doc):
            producer.produce(topic, key=key, value=value, on_delivery=check_delivery)
        producer.poll(0)
    producer.flush()


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
