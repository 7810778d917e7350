"""Keep a table of a lexicon's lists current from its Avro topic, and print each update.

usage: avro_subscriber.py BOOTSTRAP_SERVER [TOPIC]

It prints the size of the table once it has the current state, then runs until it is interrupted.
Needs confluent-kafka and fastavro.
"""
import io
import json
import sys
from pathlib import Path

import fastavro
from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, TopicPartition
from fastavro.schema import fingerprint, to_parsing_canonical_form

# In a checkout. Copy the directory along with this file.
SCHEMA_DIRECTORY = Path(__file__).resolve().parent.parent / "schemas/src/main/avro"
SINGLE_OBJECT_MARKER = b"\xc3\x01"


def load_schemas(directory):
    """Return the schemas by fingerprint. A file may refer to types of other files, so it may need several passes."""
    pending = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(directory.glob("*.avsc"))]
    named_types, schemas = {}, {}
    while pending:
        unresolved = []
        for definition in pending:
            try:
                types = dict(named_types)
                schema = fastavro.parse_schema(definition, types, expand=True)
            except fastavro.schema.UnknownType:
                unresolved.append(definition)
                continue
            named_types = types
            canonical_form = to_parsing_canonical_form(refer_to_repeated_types(schema, set()))
            schemas[bytes.fromhex(fingerprint(canonical_form, "CRC-64-AVRO"))] = json.loads(canonical_form)
        if len(unresolved) == len(pending):
            sys.exit(f"{directory} lacks a type that {unresolved[0]['name']} refers to")
        pending = unresolved
    return {key: fastavro.parse_schema(schema) for key, schema in schemas.items()}


def refer_to_repeated_types(schema, seen_names):
    """Replace each definition of a named type after its first by its name, as the canonical form requires."""
    if isinstance(schema, list):
        return [refer_to_repeated_types(item, seen_names) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") in ("record", "enum", "fixed"):
        if schema["name"] in seen_names:
            return schema["name"]
        seen_names.add(schema["name"])
    return {
        key: refer_to_repeated_types(value, seen_names) if key in ("type", "fields", "items", "values") else value
        for key, value in schema.items()
        if not key.startswith("__")
    }


def decode_record(value, schemas):
    """Decode Avro's single-object encoding: the marker, 8 bytes of schema fingerprint, and the record."""
    if value[:2] != SINGLE_OBJECT_MARKER or value[2:10] not in schemas:
        sys.exit(f"the value that starts with {value[:10].hex()} is not Avro of a schema in {SCHEMA_DIRECTORY}")
    return fastavro.schemaless_reader(io.BytesIO(value[10:]), schemas[value[2:10]])


def main(servers, topic="lexstream.neighbors"):
    schemas = load_schemas(SCHEMA_DIRECTORY)
    consumer = Consumer(
        {
            "bootstrap.servers": servers,
            "group.id": "unused",
            "enable.auto.commit": False,
            "enable.partition.eof": True,
            # Without it, a subscriber also sees the output of transactions that were aborted.
            "isolation.level": "read_committed",
        }
    )
    loading_partitions = set(consumer.list_topics(topic, timeout=30).topics[topic].partitions)
    if not loading_partitions:
        sys.exit(f"the topic {topic} does not exist")
    consumer.assign([TopicPartition(topic, partition, OFFSET_BEGINNING) for partition in loading_partitions])

    table = {}
    try:
        while True:
            message = consumer.poll(1)
            if message is None:
                continue
            if message.error():
                if message.error().code() != KafkaError._PARTITION_EOF:
                    raise KafkaException(message.error())
                if loading_partitions == {message.partition()}:
                    print(f"{len(table)} entries", flush=True)
                loading_partitions.discard(message.partition())
                continue
            key = message.key().decode()
            if message.value() is None:
                table.pop(key, None)
            else:
                table[key] = decode_record(message.value(), schemas)
            if not loading_partitions:
                neighbors = [neighbor["lemma"] for neighbor in table.get(key, {}).get("neighbors", [])]
                print(key, ", ".join(neighbors[:5]) if key in table else "removed", sep="\t", flush=True)
    except KeyboardInterrupt:
        consumer.close()


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
