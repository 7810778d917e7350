package org.lexstream.codec;

import org.lexstream.aliases.AliasCluster;
import org.lexstream.aliases.AliasLink;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.AliasName;
import org.lexstream.avro.AliasPair;
import org.lexstream.avro.AliasPairKind;

/** Converts the groups of {@code aliases} to the Avro records of the aliases topic. */
public final class AliasMapper {
    private AliasMapper() {}

    public static AliasGroup toAliasGroup(AliasCluster cluster) {
        return new AliasGroup(
                cluster.names().stream()
                        .map(name -> new AliasName(name.text(), name.display(), name.expandable()))
                        .toList(),
                cluster.links().stream().map(AliasMapper::toPair).toList(),
                cluster.names().stream().allMatch(AliasCluster.Name::expandable),
                cluster.nonSynonyms());
    }

    private static AliasPair toPair(AliasLink link) {
        AliasPairKind kind = switch (link.kind()) {
            case ACRONYM -> AliasPairKind.ACRONYM;
            case SPELLING -> AliasPairKind.SPELLING;
            case SHORT_FORM -> AliasPairKind.SHORT_FORM;
            case NAME -> AliasPairKind.NAME;
            case APPROVED -> AliasPairKind.APPROVED;
        };
        return new AliasPair(link.getNameKey(), link.getOtherKey(), kind, link.count(), link.evidence());
    }
}
