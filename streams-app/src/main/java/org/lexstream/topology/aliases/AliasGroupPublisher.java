package org.lexstream.topology.aliases;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.aliases.AliasGrouper;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.AliasName;
import org.lexstream.codec.AliasMapper;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.AliasNameKey;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.topology.support.TaskContext;

/** Groups all links under the current decisions, and publishes the groups that differ from the published ones. */
final class AliasGroupPublisher {
    private final TaskContext task;
    private final AliasLinkStore links;

    /** Holds encoded values, which are compared without decoding. */
    private final StateTable<String, byte[]> groups;

    private final TableWriter<AliasNameKey, Boolean> names;

    AliasGroupPublisher(TaskContext task, AliasLinkStore links) {
        this.task = task;
        this.links = links;
        groups = task.tables().open(Tables.ALIAS_GROUPS.withRawValues());
        names = task.tables().openReplicaWriter(Tables.ALIAS_NAMES);
    }

    void publishGroups() {
        Map<String, byte[]> published = new TreeMap<>();
        groups.forEach(published::put);
        AliasGrouper.groupLinks(
                        links.takeLinksToPublish(), task.views().getCuration().getRules())
                .forEach((key, cluster) -> publishGroup(key, AliasMapper.toAliasGroup(cluster), published.remove(key)));
        published.forEach((key, previous) -> {
            listNames(Tables.ALIAS_GROUPS.decodeValue(previous))
                    .forEach(name -> names.delete(new AliasNameKey(name, key)));
            groups.delete(key);
            task.output().publish(TypedTopic.ALIASES, key, null);
        });
    }

    private void publishGroup(String key, AliasGroup group, byte @Nullable [] previous) {
        byte[] value = Tables.ALIAS_GROUPS.valueCodec().encode(group);
        if (Arrays.equals(value, previous)) {
            return;
        }
        Set<String> removedNames = listNames(Tables.ALIAS_GROUPS.decodeValue(previous));
        for (String name : listNames(group)) {
            if (!removedNames.remove(name)) {
                names.put(new AliasNameKey(name, key), true);
            }
        }
        removedNames.forEach(name -> names.delete(new AliasNameKey(name, key)));
        groups.put(key, value);
        task.output().publish(TypedTopic.ALIASES, key, group, value);
    }

    private static Set<String> listNames(@Nullable AliasGroup group) {
        return Stream.ofNullable(group)
                .flatMap(present -> present.getNames().stream())
                .map(AliasName::getText)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
