#pragma once

#include <array>
#include <string_view>

namespace tokenstep {

// Codes and the names of {slots} are public, since translations are keyed by them.
struct MessageTemplate {
  std::string_view code;
  std::string_view english;
};

// Every message that the core has.
inline constexpr auto kMessageTemplates = std::to_array<MessageTemplate>({
    {"mustBe", "{setting} must be {allowed}; got {value}."},

    // What is at fault, where that is more than a name.
    {"eachOf", "Each of {setting}"},
    {"eachId", "Each id in {setting}"},
    {"eachKey", "Each key of {setting}"},
    {"eachStage", "Each stage in order"},
    {"lengthOf", "The length of {setting}"},
    {"sumOf", "The sum of {setting}"},
    {"withChoice", "{setting} {value}"},
    {"stopCount", "The number of stop strings"},
    {"stopLength", "The length of a stop string"},
    {"draftSize", "The size of the draft's vocabulary"},

    // What is allowed.
    {"oneOf", "one of {list}"},
    {"eitherOf", "{first} or {second}"},
    {"fromTo", "from {least} to {most}"},
    {"wholeFromTo", "a whole number from {least} to {most}"},
    {"wholeOrOff", "a whole number, 0 (off) or more"},
    {"multipleOf", "a multiple of {unit}"},
    {"belowOne", "at least 0 and below 1"},
    {"anyNumber", "a number"},
    {"anyString", "a string"},
    {"anyObject", "an object"},
    {"stringArray", "an array of strings"},
    {"stageArray", "an array of stage names"},
    {"biasObject", "an object of tokens and numbers"},
    {"finite", "a finite number"},
    {"finiteFromZero", "a finite number, 0 or more"},
    {"finiteFromOne", "a finite number, 1 or more"},
    {"finiteAboveZero", "a finite number above 0 (1 is off)"},
    {"finiteOrBan", "a finite number, or -Infinity to ban"},
    {"finiteLogit", "finite or -Infinity"},
    {"atMostCharacters", "at most {limit} characters long"},
    {"muchShorter", "much shorter"},
    {"aboveZeroUnder", "above 0 under {runtime}"},
    {"withinUnder", "within ±{limit} under {runtime}"},
    {"oneToken", "one token of the model's vocabulary"},
    {"heldByToken", "texts that some token holds"},
    {"thatOfLogits", "that of logits"},
    {"thatOfTarget", "the target's"},

    {"unknownKey", "{name} has an unknown key {key}. The keys are {list}."},
    {"mistypedKey", "{name} has an unknown key {key}. Did you mean {nearest}?"},
    {"aliasDiffers", "{setting} ({value}) and {alias} ({other}) are one setting; give one."},
    {"ofWrongType", "{setting} was given a value of the wrong type."},
    {"illFormed", "{setting} is not well-formed text."},
    {"noneFinite", "{setting} must hold at least one finite number; got none."},
    {"noneAboveZero", "{setting} must hold at least one number above 0; got none."},
    {"orderRepeats", "{setting} must name each stage at most once; got {value} twice."},
    {"runtimeLacks",
     "{setting} does not exist under {runtime}; leave it out or choose another runtime."},
    {"bansAll", "{setting} bans every token; at least one must be left."},
    {"ngramBansAll", "{setting} bans every token; at least one must be left."},
    {"noBeamLeft", "The settings leave no beam a token to go on with."},
    {"needsOwnLogits", "{setting} needs logits for the model's own vocabulary."},
    {"needsIds", "{setting} must be ids, unless the logits are for the model's own vocabulary."},
    {"noChatFormat", "This model has no chat format that Tokenstep knows."},
    {"otherVocabulary",
     "The draft {name} has another vocabulary than the model that it drafts for."},
    {"countsLackLayers", "A count model has no layers to look into."},
    {"noMemory", "There is not enough memory for this."},

    // About a text to count or train on.
    {"nothingToCount", "The text is too short. Counting needs at least one letter or word."},
    {"tooShortToTrain",
     "The text is too short: it has {count} characters, and training needs at least {least}."},
    {"tooManyTokens", "The text has more than {limit} different words or characters."},
    {"wordTooLong", "The text has a word of more than {limit} bytes. Count it by letters."},
    {"otherTraining", "What was saved is damaged, or is from another training."},

    {"patternFault", "{setting} has {text} at character {place}: {reason}."},
    {"neverClosed", "it is never closed"},
    {"closesNothing", "it closes no group"},
    {"nothingToRepeat", "there is nothing to repeat"},
    {"endsSwapped", "its ends are in the wrong order"},
    {"badCount", "a count needs its first number, and no space"},
    {"noAnchors", "anchors are not supported inside a pattern"},
    {"noBoundaries", "word boundaries are not supported"},
    {"noBackreferences", "backreferences are not supported"},
    {"noLookaround", "lookahead and lookbehind are not supported"},
    {"noGroupNames", "named groups and flags are not supported"},
    {"noClassNames", "named classes are not supported"},
    {"badEscape", "this escape is not supported"},
    {"nestedGroups", "groups may be nested at most 50 deep"},
    {"patternTooLarge",
     "{setting} is too large: with its repeats written out, it has more than {limit} parts."},
    {"patternUnspelled",
     "{setting} cannot be spelled: this model's vocabulary has nothing for {text} in it."},
    {"patternLeft", "{setting} cannot match the text so far."},
    {"patternSpent", "{setting} lets no token follow this text."},

    // Notices.
    {"skipped", "Skipped {list}: not in this model's vocabulary."},
    {"skippedMany", "Skipped {list} and others: not in this model's vocabulary."},

    // About a chat template, and control tokens.
    {"unusableChat", "This model has no chat format that Tokenstep can use: {reason}."},
    {"plainChat",
     "A chat with this model is in plain ChatML, and may differ from Transformers': {reason}."},
    {"questionNotTaken", "This question is asked in the model's usual format, since {reason}."},
    {"templateFails", "its chat template cannot be followed at {part}"},
    {"templateLacksQuestion", "its chat template leaves out the question"},
    {"templateLacksAnswer", "its chat template does not start an answer"},
    {"templateTooLong", "its chat template is too long"},
    {"templateDate",
     "The chat template writes today's date. Here that is always 1 January 2026, so that a run is "
     "the same on any day."},
    {"chatStartToken",
     "The model reads {token} before the chat, though its chat template does not start with that."},
    {"noThinking",
     "This model's chat template has no switch for thinking, so that setting changes nothing."},
    {"typedControl",
     "{token} is read as ordinary text. Transformers would read it as one control token."},
    {"notInCorpus", "The text never has {token}, so the counts cannot look back past it."},
    {"biasClamped",
     "Bias is clamped to ±{limit} under {runtime}, though Tokenstep still lets -Infinity ban."},
    {"temperatureActsAs", "Temperature {given} acts as {used} under {runtime}."},
    {"zeroMeansOff", "{setting} 0 means off under {runtime}."},
    {"zeroIsError",
     "Sampling at temperature 0 is an error under {runtime}; Tokenstep picks greedily instead."},
    {"allIsOutput",
     "Frequency and presence count only the output under {runtime}. Without {setting}, the whole "
     "text is taken as output."},
    {"patternStartsHere", "Without {setting}, the pattern starts at this step."},
    {"idleInBeams", "{setting} has no effect on beam search."},

    // About a model's file.
    {"modelEmpty", "The model file is empty."},
    {"modelIsPage", "The model is an HTML page, not a GGUF file. Check its address."},
    {"modelIsPointer",
     "The model is a Git LFS pointer, not the file itself. Run git lfs pull, or download the "
     "file."},
    {"modelNotGguf", "The model is not a GGUF file: it starts with {text}."},
    {"modelCutShort", "The model file is cut short or damaged: it points past its own end."},
    {"modelTooLarge", "The model file is larger than 16 GB, or it points past its own end."},
    {"modelFitsRounded",
     "The model's weights need {size} MB of memory, and the limit is {limit} MB. They would fit in "
     "{rounded} MB with {setting} \"8-bit\"."},
    {"modelLacksKey", "The model file lacks the key {key}."},
    {"modelLacksTensor", "The model file lacks the tensor {name}."},
    {"modelQuantised", "The model's tensor {name} is stored as {type}; only {list} can be run."},
    {"unnamedTensorType", "type {number}"},
    {"modelNotFinite", "The model's tensor {name} holds a NaN or an infinite weight."},
    {"modelRepeats", "The model's vocabulary holds {token} twice."},
    {"modelOverflows", "The model's weights are so large that its logits overflow on this text."},

    // What a number that is out of range is called.
    {"ofModel", "The model's {name}"},
    {"lengthInModel", "The length of the model's {name}"},
    {"modelVersion", "The model's GGUF version"},
    {"modelTensorCount", "The model's tensor count"},
    {"modelKeyCount", "The model's key count"},
    {"modelNormEpsilon", "The model's norm epsilon"},
    {"modelAddedTokens", "The number of the model's added tokens"},
    {"modelShardCount", "The number of the model's shards"},
    {"keyInFile", "{key} in the model's {file}"},

    {"modelDamaged", "The model file is damaged: {reason}."},
    {"wrongType", "{key} has the wrong type"},
    {"nestsDeeply", "{key} nests arrays too deeply"},
    {"notList", "{key} is not a list"},
    {"appearsTwice", "{key} appears twice"},
    {"brokenBlocks", "{name} is not made of whole {type} blocks"},
    {"longHeader", "its header is longer than 64 MB"},
    {"brokenMerge", "the merge {rule} is not made of its tokens"},
    {"manyDimensions", "{name} has more than four dimensions"},
    {"wrongShape", "{name} should be {rows} by {columns}"},
    {"badAlignment", "general.alignment is not a power of two"},
    {"tensorsOverlap", "its tensors overlap"},
    {"bytesAfterTensors", "it goes on after its last tensor"},
    {"sharedId", "{key} has the id of the token {token}"},

    {"modelCannotRun", "This model cannot be run: {reason}."},
    {"otherArchitecture", R"(its architecture is {name}, not "llama", "gpt2", "qwen2" or "qwen3")"},
    {"otherPreTokenizer",
     R"(its pre-tokenizer ({key}) is {name}, not "gpt-2", "smollm" or "qwen2")"},
    {"subwords",
     "it has a subword vocabulary (token {id} is {token}), but is not byte-level BPE with its "
     "merges"},
    {"noCharacters", "its vocabulary holds no characters"},
    {"unevenTypes", "its tokens and token types differ in number"},
    {"unevenHeads", "its width does not divide into its attention heads"},
    {"scaledRope", "it uses partial or scaled rotary positions ({key} is {value})"},
    {"unsupportedKey", "it sets {key} to {value}, which is not supported"},
    {"unevenLayers", "its {key} is not the same for every layer"},
    {"splitCharacters",
     "it splits characters into bytes (token {id} is {token}), but is not byte-level BPE with its "
     "merges"},
    {"cacheTooLarge", "its KV cache would take more than 128 MB"},
    {"strayTensor", "its tensor {name} is not part of the plain {layout} layout"},
    {"needsMemory",
     "even in 8 bits its weights need {size} MB of memory, and the limit is {limit} MB"},
    {"unsupportedInFile", "its {file} sets {key} to {value}, which is not supported"},
    {"notByteLevel",
     "its tokenizer.json is not byte-level BPE, as GPT-2's, SmolLM2's and Qwen's are"},
    {"tiedDiffer",
     "its config.json sets tie_word_embeddings, but lm_head.weight differs from the embedding"},

    // About the files of a model's folder.
    {"folderLacksConfig",
     "The model has no config.json, so it is not in Transformers' format. If it has a GGUF file, "
     "open that file."},
    {"folderLacksTokenizer",
     "The model has no tokenizer.json. Tokenstep does not read vocab.json or tokenizer.model; "
     "Transformers' save_pretrained converts them."},
    {"folderLacksWeights",
     "The model has no model.safetensors. Tokenstep does not read pytorch_model.bin; Transformers' "
     "save_pretrained converts it."},
    {"folderLacksShard", "The model lacks {file}, which its index lists."},
    {"folderQuantised",
     "The model is quantised: its config.json has {key}. Use the original model, which Tokenstep "
     "can round to 8 bits."},
    {"fileEmpty", "The model's {file} is empty."},
    {"fileIsPage", "The model's {file} is an HTML page, not the file itself. Check its address."},
    {"fileIsPointer",
     "The model's {file} is a Git LFS pointer, not the file itself. Run git lfs pull, or "
     "download the file."},
    {"fileNotSafetensors", "The model's {file} is not a safetensors file: it starts with {text}."},
    {"fileNotUtf8", "The model's {file} is saved as UTF-16. Save it as UTF-8."},
    {"fileLacksKey", "The model's {file} lacks the key {key}."},
    {"fileDamaged", "The model's {file} is damaged: {reason}."},
    {"endsEarly", "it is cut short"},
    {"notJson", "its JSON has a mistake in line {line}"},
    {"largerThan", "it is larger than {limit} MB"},
    {"tooIntricate", "its JSON nests too deeply, or has too many or too long values"},
    {"unlikeConfig", "{name} should be {rows} by {columns}, according to config.json"},
    {"wrongLength", "the bytes of {name} do not match its shape"},
    {"settingIgnored",
     "The model's {file} sets {key} to {value}. Tokenstep does not apply that, so results may "
     "differ from Transformers'."},
    {"samplingIgnored",
     "The model's {file} has {list}. Transformers' generate starts from those settings, but "
     "Tokenstep uses only yours."},
});

}  // namespace tokenstep
